import{a as o}from"./chunk-JA2VEJJX.js";import"./chunk-KBRPQGY2.js";import"./chunk-BD35YRH4.js";export{o as Resume};
