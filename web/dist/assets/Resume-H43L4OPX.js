import{a as o}from"./chunk-VU6YV72S.js";import"./chunk-IU52KZUL.js";import"./chunk-5IR5J3FB.js";import"./chunk-ASLABVWN.js";export{o as Resume};
