import{o}from"./chunk-H5WIOQJA.js";import"./chunk-QHALDK3Q.js";import"./chunk-VRR4Q373.js";import"./chunk-23V4VZ7B.js";import"./chunk-V3DXYALS.js";export{o as LevelPicker};
